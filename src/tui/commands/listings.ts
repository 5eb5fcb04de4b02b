import stringWidth from "string-width";
import { readDecisions } from "../../config/decisions.ts";
import { t, tell } from "../../messages/telling.ts";
import { oneLine } from "../../platform/text.ts";
import type { Conversation } from "../conversation.ts";
import { choose } from "../dialogs.ts";
import { clip, hang, pad, shown, wrap } from "../lines.ts";
import { bold, cyan, dotted } from "../theme.ts";

type Entry = [name: string, about: string];

const keys = (): Entry[] => [
  ["Enter", t("terminal.key_send")],
  ["Ctrl+J", t("terminal.key_new_line")],
  ["Esc", t("terminal.key_stop")],
  ["Ctrl+B", t("terminal.about_background")],
  ["Ctrl+R", t("terminal.key_search")],
  ["Ctrl+G", t("terminal.key_editor")],
  ["Shift+Tab", t("terminal.key_mode")],
  ["Ctrl+O", t("terminal.key_unfold")],
  [t("terminal.arrow_keys"), t("terminal.earlier_messages")],
  [t("terminal.mention"), t("terminal.key_mention")],
  [t("terminal.shell_line"), t("terminal.key_shell")],
  ["Ctrl+C", t("terminal.key_clear")],
];

function list({ terminal: { screen } }: Conversation, title: string, entries: Entry[]): void {
  const column = Math.min(Math.floor(screen.width / 2), Math.max(0, ...entries.map(([name]) => stringWidth(name))));
  const rows = entries.flatMap(([name, about]) =>
    hang(`  ${pad(cyan(clip(name, column)), column)}  `, wrap(shown(about), screen.width - column - 4)),
  );
  screen.print(["", bold(clip(title, screen.width)), ...rows]);
}

export function showHelp(conversation: Conversation): void {
  list(conversation, t("terminal.keys"), keys());
  list(
    conversation,
    t("terminal.commands"),
    conversation.commands.map(({ name, about }) => [`/${name}`, oneLine(about, 100)]),
  );
}

export function showTools(conversation: Conversation): void {
  for (const { name, loaded, tools } of conversation.agent.servers()) {
    const room = conversation.terminal.screen.width - 4 - Math.max(0, ...tools.map((tool) => tool.name.length));
    const entries = tools.map((tool): Entry => [tool.name, clip(tool.description ?? "", Math.max(20, room))]);
    list(conversation, dotted(name, !loaded && t("terminal.loaded_when_needed")), entries);
  }
}

export function showServers(conversation: Conversation): void {
  const entries = conversation.agent.servers().map(({ name, builtIn, state, error, tools }): Entry => {
    const { resources = [], prompts = [] } = conversation.offers.find(({ server }) => server === name) ?? {};
    const about = dotted(
      t("terminal.server_state", { state }),
      builtIn && t("terminal.built_in"),
      t("terminal.tool_count", { count: tools.length }),
      resources.length > 0 && t("terminal.resource_count", { count: resources.length, server: name }),
      prompts.length > 0 && t("terminal.prompt_count", { count: prompts.length, server: name }),
    );
    return [name, error ? `${about}\n${tell(error)}` : about];
  });
  list(conversation, t("terminal.servers"), entries);
  conversation.transcript.note(t("terminal.add_server"));
}

export async function showPermissions(conversation: Conversation): Promise<void> {
  const { agent, setup, terminal, transcript } = conversation;
  const {
    permissions: { allow, deny },
    sessionRules,
  } = agent.status();
  list(conversation, t("terminal.permissions"), [
    [t("terminal.rule_kind", { kind: "always" }), t("terminal.always_allowed")],
    ...allow.map(
      (rule): Entry => [t("terminal.rule_kind", { kind: sessionRules.includes(rule) ? "for now" : "allow" }), rule],
    ),
    ...deny.map((rule): Entry => [t("terminal.rule_kind", { kind: "deny" }), rule]),
  ]);
  const kept = [...readDecisions(setup.home, setup.project).allow, ...sessionRules];
  if (kept.length === 0) return;
  const options = [
    { label: t("terminal.keep_rules"), value: "", means: false },
    ...kept.map((rule) => ({ label: rule, value: rule })),
  ];
  const rule = await choose(terminal.screen, { title: t("terminal.offer_to_forget"), options });
  if (!rule) return;
  agent.forgetRule(rule);
  transcript.note(t("terminal.forgot", { rule }));
}
