// Whether a command's output, in each encoding, and its exit code come through a shell.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { remark } from "../../gui/remark.ts";
import { Failure } from "../../platform/errors.ts";
import type { Shell } from "../../platform/shell.ts";
import { LEGACY_ENCODING } from "../../platform/text.ts";
import { type Claim, NotTried } from "../claim.ts";
import { helperLine } from "../helper/command.ts";
import type { KnownShell } from "../shells.ts";
import { assertHas, assertSaid, type Workshop } from "../workshop.ts";

/** One of these can be written in each of Windows' code pages. */
const LEGACY_SAMPLES = ["中文", "Größe", "Привет", "한국어", "Ωμέγα", "ภาษา", "שלום", "سلام", "Đơn"];
const FILE_BYTES = 47_113;
const CODES = { program: 37, own: 53 };

const hex = (text: string, encoding = "utf8"): string => iconv.encode(text, encoding).toString("hex");

export function shellClaims({ id, name, shell, isRequired }: KnownShell): Claim<Workshop>[] {
  if (!shell) {
    const reason = isRequired
      ? new Failure("platform.no_shell", { program: name })
      : new NotTried("self_test.no_such_shell", { shell: name });
    return [
      { id: `shell.${id}`, name: remark("self_test.shell", { shell: name }), attempt: () => Promise.reject(reason) },
    ];
  }
  const run = (workshop: Workshop, command: string) => workshop.call("shell__run", { command }, shell);
  const print = (code: number, ...streams: string[]) => helperLine(shell, "print", String(code), ...streams);
  return [
    {
      id: `shell.${id}.output`,
      name: remark("self_test.output", { shell: name }),
      async attempt(workshop) {
        // The command fails, because that is when a shell is apt to lose what it has not printed yet.
        const both = print(CODES.program, hex("to-output\n"), hex("to-errors\n"));
        const { text } = await run(workshop, inTurn(shell, "echo from-shell", both));
        assertSaid(text, "from-shell", "to-output", "to-errors");
        if (shell.dialect !== "powershell") return remark("self_test.output_passed");
        writeFileSync(join(workshop.project, "present.txt"), "x".repeat(FILE_BYTES));
        // The table comes last, so that PowerShell is still holding it back at the end, however slow the PC.
        const table = await run(workshop, "Get-Item absent.txt,present.txt | Select-Object Name,Length");
        // An error may quote the command, so the table is known by something that the command does not hold.
        assertSaid(table.text, String(FILE_BYTES), "absent.txt");
        return remark("self_test.output_and_table_passed");
      },
    },
    {
      id: `shell.${id}.encoding`,
      name: remark("self_test.encoding", { shell: name }),
      async attempt(workshop) {
        const legacy = await legacyEncoding();
        const sample = LEGACY_SAMPLES.find((text) => iconv.decode(iconv.encode(text, legacy), legacy) === text) ?? "";
        const programs = print(0, hex("utf8 你好\n") + hex(`legacy ${sample}\n`, legacy));
        assertHas(await run(workshop, inTurn(shell, "echo 世界", programs)), "世界", "utf8 你好", `legacy ${sample}`);
        assertHas(await run(workshop, print(0, hex("\ufeffwide 文字\r\n", "utf16le"))), "wide 文字");
        return remark("self_test.encoding_passed", { legacy });
      },
    },
    {
      id: `shell.${id}.exit`,
      name: remark("self_test.exit_codes", { shell: name }),
      async attempt(workshop) {
        // As a good `git push` does. Windows PowerShell takes that for a failure.
        const chatty = `${print(0, hex("fine\n"), hex("progress\n"))} 2>&1`;
        const commands = [
          { command: chatty, code: 0 },
          { command: print(CODES.program), code: CODES.program },
          { command: `exit ${CODES.own}`, code: CODES.own },
        ];
        for (const { command, code } of commands) {
          const { text, isError } = await run(workshop, command);
          // The model learns the code from the answer's last line, and from nowhere else.
          const told = /\d+/.exec(text.slice(text.lastIndexOf("\n") + 1))?.[0];
          if (told !== String(code) || isError !== (code !== 0)) {
            throw new Failure("self_test.wrong_exit_code", { code, said: text });
          }
        }
        return remark("self_test.exit_codes_passed");
      },
    },
  ];
}

function inTurn({ dialect }: Shell, ...commands: string[]): string {
  return commands.join(dialect === "cmd" ? "& " : "; ");
}

/** What a program that knows nothing of Unicode prints in. */
async function legacyEncoding(): Promise<string> {
  if (process.platform !== "win32") return LEGACY_ENCODING;
  const page: number = (await import("../../platform/win32/code-page.ts")).GetACP();
  return iconv.encodingExists(`cp${page}`) ? `cp${page}` : "utf8";
}
