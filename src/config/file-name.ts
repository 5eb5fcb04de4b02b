export const CONFIG_FILE = "agent.config.yaml";
