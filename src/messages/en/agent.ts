export const agent = {
  "agent.nothing_to_compact": () => "There is nothing to compact yet.",
  "agent.no_server": ({ name }: { name: string }) => `There is no MCP server "${name}".`,
};
