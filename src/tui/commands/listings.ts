import stringWidth from "string-width";
import { readDecisions } from "../../config/decisions.ts";
import { oneLine, plural } from "../../platform/text.ts";
import type { Conversation } from "../conversation.ts";
import { choose } from "../dialogs.ts";
import { clip, hang, pad, shown, wrap } from "../lines.ts";
import { bold, cyan, dotted } from "../theme.ts";

type Entry = [name: string, about: string];

const KEYS: Entry[] = [
  ["Enter", "Send. While the agent works, queue for its next step"],
  ["Ctrl+J", "New line; also Alt+Enter, or \\ and then Enter"],
  ["Esc", "Stop the agent. Twice, when it is idle: /rewind"],
  ["Ctrl+B", "Let the running command go on in the background"],
  ["Ctrl+R", "Search earlier messages"],
  ["Ctrl+G", "Write the message in $EDITOR"],
  ["Shift+Tab", "Ask first, accept edits, or plan read-only; also Alt+M"],
  ["Ctrl+O", "Show the latest result or reasoning in full; again for the one before"],
  ["Up, Down", "Earlier messages"],
  ["@path", "Attach a file or an MCP resource. An image needs only its path"],
  ["!command", "Run a command yourself; the model sees its output"],
  ["Ctrl+C", "Clear the draft or stop the agent; twice to quit"],
];

function list({ terminal: { screen } }: Conversation, title: string, entries: Entry[]): void {
  const column = Math.min(Math.floor(screen.width / 2), Math.max(0, ...entries.map(([name]) => stringWidth(name))));
  const rows = entries.flatMap(([name, about]) =>
    hang(`  ${pad(cyan(clip(name, column)), column)}  `, wrap(shown(about), screen.width - column - 4)),
  );
  screen.print(["", bold(clip(title, screen.width)), ...rows]);
}

export function showHelp(conversation: Conversation): void {
  list(conversation, "Keys", KEYS);
  list(
    conversation,
    "Commands",
    conversation.commands.map(({ name, about }) => [`/${name}`, oneLine(about, 100)]),
  );
}

export function showTools(conversation: Conversation): void {
  for (const { name, loaded, tools } of conversation.agent.servers()) {
    const room = conversation.terminal.screen.width - 4 - Math.max(0, ...tools.map((tool) => tool.name.length));
    const entries = tools.map((tool): Entry => [tool.name, clip(tool.description ?? "", Math.max(20, room))]);
    list(conversation, dotted(name, !loaded && "loaded when needed"), entries);
  }
}

export function showServers(conversation: Conversation): void {
  const entries = conversation.agent.servers().map(({ name, builtIn, state, error, tools }): Entry => {
    const { resources = [], prompts = [] } = conversation.offers.find(({ server }) => server === name) ?? {};
    const about = dotted(
      state,
      builtIn && "built in",
      plural(tools.length, "tool"),
      resources.length > 0 && `${plural(resources.length, "resource")} (@${name}:)`,
      prompts.length > 0 && `${plural(prompts.length, "prompt")} (/${name}:)`,
    );
    return [name, error ? `${about}\n${error}` : about];
  });
  list(conversation, "MCP servers", entries);
  conversation.transcript.note('Add one with "deskhand mcp add", and then start /new.');
}

export async function showPermissions(conversation: Conversation): Promise<void> {
  const { agent, setup, terminal, transcript } = conversation;
  const {
    permissions: { allow, deny },
    sessionRules,
  } = agent.status();
  list(conversation, "Permissions", [
    ["always", "reading inside the project, commands that only look, and the board"],
    ...allow.map((rule): Entry => [sessionRules.includes(rule) ? "for now" : "allow", rule]),
    ...deny.map((rule): Entry => ["deny", rule]),
  ]);
  const kept = [...readDecisions(setup.home, setup.project).allow, ...sessionRules];
  if (kept.length === 0) return;
  const options = [{ label: "Keep them all", value: "" }, ...kept.map((rule) => ({ label: rule, value: rule }))];
  const rule = await choose(terminal.screen, { title: 'Forget a rule that you gave with "always"?', options });
  if (!rule) return;
  agent.forgetRule(rule);
  transcript.note(`Forgot ${rule}.`);
}
