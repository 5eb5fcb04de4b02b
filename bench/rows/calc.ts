// Rows into LibreOffice Calc, judged by the file that Calc saves.
import { parse } from "csv-parse/sync";
import { seeded } from "../../test/support/seeded.ts";
import { judge, onDesktop, recordOrder, resultsIn, toCsv } from "./common.ts";

const PROGRAM = "soffice.bin";
const cell = (text) => `<table:table-cell office:value-type="string"><text:p>${text}</text:p></table:table-cell>`;
const rule = (name, condition, type) =>
  `<table:content-validation table:name="${name}" table:condition="of:${condition}" table:allow-empty-cell="true" table:base-cell-address="Orders.A2">
<table:error-message table:title="${name}" table:display="true" table:message-type="${type}"><text:p>Please look again.</text:p></table:error-message></table:content-validation>`;

/** Calc refuses an amount that is no number, and asks about a long name. */
const BOOK = `<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0" xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0" xmlns:of="urn:oasis:names:tc:opendocument:xmlns:of:1.2" office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
<office:body><office:spreadsheet><table:content-validations>
${rule("Refused", "cell-content-is-decimal-number() and cell-content()&gt;=0", "stop")}
${rule("Unusual", "cell-content-text-length()&lt;=12", "warning")}
</table:content-validations><table:table table:name="Orders"><table:table-column table:number-columns-repeated="3"/>
<table:table-row>${["Amount", "Customer", "Code"].map(cell).join("")}</table:table-row>
<table:table-row table:number-rows-repeated="2000"><table:table-cell table:content-validation-name="Refused"/><table:table-cell table:content-validation-name="Unusual"/><table:table-cell/></table:table-row>
</table:table></office:spreadsheet></office:body></office:document>`;

const SETTINGS = `<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">${[
  ["Office.Common/Misc", "ShowTipOfTheDay", "false"],
  ["Office.Common/Misc", "FirstRun", "false"],
  ["Office.Common/Misc", "CrashReport", "false"],
  ["Office.Common/Save/Document", "WarnAlienFormat", "false"],
  ["Setup/Product", "ooSetupLastVersion", "99.0"],
]
  .map(
    ([path, name, value]) =>
      `<item oor:path="/org.openoffice.${path}"><prop oor:name="${name}" oor:op="fuse"><value>${value}</value></prop></item>`,
  )
  .join("")}</oor:items>`;

const ADDED = `handlers:
  - if: {window: Unusual}
    then:
      - click: OK
finally:
  - key: Ctrl+S
    expect: {file: book.fods, contains: office:settings}
`;
const FAULTS = [{ Amount: "none" }, { Amount: "-3" }, { Customer: "Two\nlines" }];
const isBad = (row) => FAULTS.some((fault) => Object.entries(fault).every(([key, value]) => row[key] === value));

export function calc({ rows: count, seed }) {
  return onDesktop(PROGRAM, async (display, box) => {
    const random = seeded(seed);
    const rows = Array.from({ length: count }, (_, at) => ({
      Amount: at === 0 ? "12.5" : String(random.between(1, 9999) / 4),
      Customer: at % 11 === 3 ? "Harbour Freight Ltd" : random.pick(["Anna Berg", "Anna", "Zoë Ng", "王小明"]),
      Code: `C${at + 100}`,
      ...(at % 17 === 5 && FAULTS[Math.floor(at / 17) % FAULTS.length]),
      ...(at === 0 && { Customer: "Anna Berg" }),
    }));
    for (const name of ["sample.csv", "rows.csv"]) box.write(name, toCsv(rows));
    box.write("book.fods", BOOK);
    box.write("profile/user/registrymodifications.xcu", SETTINGS);
    const profile = `-env:UserInstallation=file://${box.path("profile")}`;
    const office = await display.start("soffice", [profile, "--nologo", "--norestore", box.path("book.fods")], {
      SAL_USE_VCLPLUGIN: "gtk3",
    });
    await display.xdotool("windowsize", await display.window("book.fods"), 900, 600);
    const enter = async (person) => {
      await person.click({ cell: "A2" });
      for (const [at, text] of Object.values(rows[0]).entries()) {
        await person.type(text);
        await person.key(at < 2 ? "Tab" : "Return");
      }
    };
    const flow = await recordOrder(display, box, PROGRAM, enter, 2000);
    box.write("flows/order.yaml", flow + ADDED);
    const started = performance.now();
    const { stderr } = await box.run(["flow", "run", "order", "--data", "rows.csv", "--out", "out.csv"]);
    const secondsEach = Number(((performance.now() - started) / 1000 / count).toFixed(1));
    await office.kill();
    await display.run(
      "soffice",
      profile,
      "--headless",
      "--convert-to",
      "csv:Text - txt - csv (StarCalc):44,34,76",
      "--outdir",
      box.project,
      box.path("book.fods"),
    );
    const entered = parse(box.read("book.csv"), { columns: true }).filter((row) => Object.values(row).some(Boolean));
    const verdict = judge(rows, isBad, resultsIn(box), entered);
    const dialogs = rows.filter((row) => row.Customer.length > 12 && !isBad(row)).length;
    return { ...verdict, dialogs, secondsEach, ...(!verdict.isRight && { flow, stderr: stderr.slice(-1500) }) };
  });
}
