/**
 * The import order. A file may import from its own layer and from those below it, never from one above.
 * `npm run lint` checks this with build/check-imports.ts.
 */
export const LAYERS = [
  "build",
  "src/main.ts",
  "src/index.ts",
  "src/cli",
  "src/self-test",
  "src/tui",
  "src/acp",
  "src/library",
  "src/companion",
  "mcp-servers",
  "src/runs",
  "src/agent",
  "src/checkpoints",
  "src/flows",
  "src/gui",
  "src/kanban",
  "src/scheduler",
  "src/model",
  "src/mcp",
  "src/policy",
  "src/vision",
  "src/desktop",
  "src/config",
  "src/platform",
  "src/messages",
];
