// deskhand.exe under Wine, with files that another program holds, and with what the registry says.
import { once } from "node:events";
import { linkSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startScript } from "../desktop/win32-support.ts";
import { call, scriptedModel } from "../support/model.ts";
import { describeWith } from "../support/needs.ts";
import { openWine, type Wine } from "../support/wine.ts";

const SHARE = { read: 1, write: 2, delete: 4 };

describeWith(["wine64", "binutils"], "deskhand.exe beside other programs under Wine", () => {
  let wine: Wine;
  beforeAll(async () => {
    wine = await openWine();
  });
  afterAll(() => wine?.close());

  test("a file that is held open is edited and taken back if its holder allows that, and else left whole", async () => {
    const held = {
      "everything.txt": SHARE.read | SHARE.write | SHARE.delete,
      "writing.txt": SHARE.read | SHARE.write,
      "reading.txt": SHARE.read,
      "linked.txt": SHARE.read | SHARE.write,
    };
    const names = Object.keys(held);
    const contents = () => names.map((name) => readFileSync(join(wine.project, name), "utf8"));
    for (const name of names) writeFileSync(join(wine.project, name), "old and long");
    linkSync(join(wine.project, "linked.txt"), join(wine.root, "elsewhere.txt"));
    const attrib = async (...args) => (await wine.run([...args, "everything.txt"], { program: "attrib" })).stdout;
    await attrib("+h");
    const holder = startScript(
      wine,
      "win32-holder.ts",
      Object.entries(held).map(([name, share]) => `${share}:${name}`),
    );
    expect(String(await once(holder.stdout, "data"))).toBe("holding\n");

    const edits = names.flatMap((path) => [
      call("files__read", { path }),
      call("files__edit", { path, old_string: "old and long", new_string: "新" }),
    ]);
    const model = await scriptedModel([...edits, "ok"]);
    await wine.run(["run", ...model.flags, "--allow", "write", "edit"]);
    expect(contents()).toEqual(["新", "新", "old and long", "old and long"]);
    expect(await attrib()).toMatch(/^[A ]+H /);
    expect(model.results()[5]).toMatch(/Another program has .*reading\.txt open, so it is as it was/);
    expect(model.results()[7]).toMatch(/Another program has .*linked\.txt open/);

    expect(await wine.run(["undo"])).toMatchObject({ code: 0 });
    expect(contents()).toEqual(names.map(() => "old and long"));
    // What a holder still has open is only deleted once it lets go.
    holder.kill();
    await expect.poll(() => readdirSync(wine.project).sort()).toEqual(names.toSorted());
  });

  test("doctor begins by saying that Smart App Control is on", async () => {
    const key = "HKLM\\SYSTEM\\CurrentControlSet\\Control\\CI\\Policy";
    await wine.run(["add", key, "/v", "VerifiedAndReputablePolicyState", "/t", "REG_DWORD", "/d", "1"], {
      program: "reg",
    });
    // With a config that does not load, it asks no model.
    wine.configure({ nothing: true });
    const doctor = wine.spawn(["doctor"]);
    doctor.stdin.end();
    const lines = [];
    for await (const line of createInterface(doctor.stdout)) if (lines.push(line) && /home folder/.test(line)) break;
    expect(lines.join("\n")).toMatch(/Smart App Control is on.*\n.*Fix: Use a folder build/);
  });
});
