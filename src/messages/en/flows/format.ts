/** The `problem` of a value in a flow's file. */
export const format = {
  "flows.expected_name": () => "a name has letters, digits, _ and -, and begins with a letter",
  "flows.expected_steps": () => "give a list of steps, each beginning with a dash",
  "flows.expected_a_step": () => "give at least one step",
  "flows.expected_version": ({ version }: { version: number }) => `begin the file with "version: ${version}"`,
  "flows.expected_app": () => "name a program, or a list of programs",
  "flows.expected_handlers": () => "give a list, each item beginning with - if",
  "flows.expected_max": () => "give the most rounds that it may take",
  "flows.expected_repeat": () => "give until, max and steps",
};
