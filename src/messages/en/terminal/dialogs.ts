export const dialogs = {
  // Under a list or a field
  "terminal.type_to_search": () => "Type to search",
  "terminal.number_or_enter": () => "Number or Enter",
  "terminal.arrows_move": () => "Up/Down moves",
  "terminal.esc_cancels": () => "Esc cancels",
  "terminal.enter_confirms": () => "Enter confirms",
  "terminal.word_typed": ({ word }: { word: string }) => `You typed ${word}`,
  "terminal.keys_go_to_message": () => "Keys go to your message. Press Down to answer.",

  // Approvals
  "terminal.approve": ({ title }: { title: string }) => `${title}?`,
  "terminal.always_allows": ({ rules }: { rules: string[] }) => `"Always" allows ${rules.join(", ")}`,
  "terminal.yes_once": () => "Yes, once",
  "terminal.yes_always": () => "Yes, always in this project",
  "terminal.no_and_why": () => "No, and say why",
  "terminal.yes_for_session": () => "Yes, for this session",
  "terminal.edit_rule": () => "Edit the rule first",
  "terminal.what_instead": () => "What should the model do instead? (optional)",
  "terminal.the_rule": () => "The rule",
  "terminal.rule_pattern": ({ name }: { name: string }) => `What ${name} is allowed`,
  "terminal.about_rule": () => "* is any text. Leave it empty to keep no rule.",

  // A server's form
  "terminal.server_asks": ({ server }: { server: string }) => `${server} asks`,
  "terminal.answer_server": ({ server }: { server: string }) => `Answer ${server}?`,
  "terminal.fill_in": () => "Fill in the form",
  "terminal.accept": () => "Accept",
  "terminal.decline": () => "Decline",
  "terminal.optional_field": ({ title }: { title: string }) => `${title} (optional)`,
  "terminal.yes": () => "Yes",
  "terminal.no": () => "No",
  "terminal.skip": () => "Skip",
  "terminal.done": () => "Done",
  "terminal.field_required": () => "This one is required.",
  "terminal.question_not_shown": ({ server, cause }: { server: string; cause: string }) =>
    `${server}'s question cannot be shown: ${cause}`,

  // The end of planning
  "terminal.offer_plan": () => "Go ahead with this plan?",
  "terminal.plan_with_edits": () => "Yes, and accept edits",
  "terminal.plan_with_questions": () => "Yes, and ask before each edit",
  "terminal.keep_planning": () => "No, keep planning",
  "terminal.go_ahead": () => "Go ahead with the plan.",
};
