/** What a person is asked before the desktop is worked, in the terminal and on the screen. */
export const questions = {
  "gui.work_title": ({ name }: { name: string }) => `Work ${name}`,
  "gui.work_lasting": ({ name }: { name: string }) => `Yes, and the rest of this turn in ${name}`,
  "gui.preview_heading": ({ name }: { name: string }) => `Deskhand, in ${name}:`,
  "gui.preview_cut": ({ count }: { count: number }) => `… and ${count} more characters`,
  "gui.preview_keys": () => "Enter: go ahead    Esc: refuse    A: allow for this turn",
  "gui.preview_keyless": () => "Answer in the terminal.",
  "gui.execute_title": ({ name }: { name: string }) => `Run commands through ${name}`,
  "gui.whitelist_title": ({ name }: { name: string }) => `Add ${name} to the whitelist`,
  "gui.whitelist_question": ({ program, file }: { program: string | undefined; file: string }) =>
    `${program}\n\nDeskhand may then launch, read and work it. The entry is saved in ${file}.`,
  "gui.read_title": () => "Read a file",
  "gui.resume_heading": () => "Deskhand was stopped by the failsafe.",
  "gui.resume_keys": () => "Enter: let it go on    Esc: keep it stopped",
};
