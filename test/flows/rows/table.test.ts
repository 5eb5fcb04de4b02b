// biome-ignore-all lint/suspicious/noTemplateCurlyInString: flows write their parameters that way
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { readTable } from "../../../src/flows/rows/table.ts";
import { readWorkbook } from "../../../src/flows/rows/xlsx.ts";
import { UsageError } from "../../../src/platform/errors.ts";
import { flowOf } from "../support.ts";

const FLOW = "version: 1\napp: a\nsteps:\n  - type: ${customer} ${order_no}\n";
const CLEAN = 'Customer,Order No.,Note\n"Müller, Anna",007,\n王小明,1.10,x\n';
const VALUES = [
  { customer: "Müller, Anna", order_no: "007" },
  { customer: "王小明", order_no: "1.10" },
];

function read(content, { text = FLOW, given = {}, ...options } = {}) {
  const flow = flowOf(text, given, { forRows: true, files: { data: content } });
  return readTable(join(flow.project, "data"), flow, options);
}
const valuesOf = async (...given) => (await read(...given)).rows.map(({ values }) => values);

test.each([
  ["nothing unusual", CLEAN],
  ["a BOM and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["semicolons", "Customer;Order No.\nMüller, Anna;007\n王小明;1.10\n"],
  ["tabs, in UTF-16", iconv.encode("Customer\tOrder No.\nMüller, Anna\t007\n王小明\t1.10\n", "utf16")],
  ["GBK", iconv.encode(CLEAN, "gbk")],
  ["Excel's line for the separator", "sep=|\nCustomer|Order No.\nMüller, Anna|007\n王小明|1.10\n"],
  ["a title and empty rows", `Customer,,\nPrinted on 1 May; page 1\n\n${CLEAN.replaceAll("\n", "\n,,\n\n")}`],
  ["other letter case and spaces", CLEAN.replace("Customer,Order No.", " CUSTOMER , order_no ")],
  ["zeros kept by a formula", CLEAN.replace("007", '="007"')],
  ["the header again further down", CLEAN.replace("王", "Customer,Order No.,Note\n王")],
])("a CSV file with %s gives the same rows", async (_, content) => {
  expect(await valuesOf(content)).toEqual(VALUES);
});

test("a Western code page is read once it is named", async () => {
  const content = iconv.encode("Customer,Order No.\nMüller,1\n", "windows-1252");
  await expect(read(content)).rejects.toThrow("--encoding windows-1252");
  expect(await valuesOf(content, { encoding: "windows-1252" })).toEqual([{ customer: "Müller", order_no: "1" }]);
});

test("a row has its number in the spreadsheet, and one whose cells may have moved is marked", async () => {
  const { rows } = await read('Title\n\nCustomer,Order No.\n"two\nlines",1\nMüller, Anna,2\nTotal\n');
  expect(rows.map(({ number, fault }) => [number, fault?.slice(0, 20)])).toEqual([
    [4, undefined],
    [5, "The row has 3 cells "],
    [6, "The row has 1 cell a"],
  ]);
});

test("a row of units and one of sums are marked", async () => {
  const { rows } = await read("Customer,Order No.\n,pcs\nAnna,1\n,2\n合计,3\n");
  expect(rows.map(({ fault }) => /units|sums/.exec(fault)?.[0])).toEqual(["units", undefined, undefined, "sums"]);
});

test.each([
  ["Customer,Order\na,1\n", /no column "order_no".*row 1 has: "Customer", "Order"/],
  ["Customer,Order No,ORDER NO\na,1,2\n", /"order_no" twice/],
  ["Customer,Order No.\n\n", /no rows under its header/],
  ["\n", /is empty/],
  ['Customer,Order No.\na,1\n"b,2\nc,3\n', /quotation marks from row 3/],
  [Buffer.from("d0cf11e0a1b11ae1", "hex"), /Save it as \.xlsx/],
  [Buffer.from("PK\x03\x04 cut short"), /cannot be read as a workbook/],
])("fault %# names its cause", async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
  await expect(read(content)).rejects.toThrow(UsageError);
});

test("--set or a default stands in for a column, but not for one that is misspelt", async () => {
  const text = FLOW.replace("steps", "params: {order_no: 1}\nsteps");
  expect(await valuesOf("Customer\na\n", { given: { order_no: "5" } })).toEqual([{ customer: "a" }]);
  expect((await read("Customer\na\n", { text })).defaulted).toEqual(["order_no"]);
  await expect(read("Customer,Order Nr\na,2\n", { text })).rejects.toThrow('no column "order_no"');
  await expect(read(CLEAN, { given: { order_no: "5" } })).rejects.toThrow("both set and a column");
});

describe("a workbook", () => {
  const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
  const OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const text = (value) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  const HEADER = `<row>${text("Customer")}${text("Order No.")}</row>`;

  /** The XML as Excel writes it. A cell's `s` is an index into `formats`. */
  function workbook(sheets, formats = [0]) {
    const links = (items) =>
      `<Relationships>${items.map(([type, to], at) => `<Relationship Id="r${at}" Type="${OFFICE}/${type}" Target="${to}"/>`).join("")}</Relationships>`;
    const parts = {
      "[Content_Types].xml": "<Types/>",
      "_rels/.rels": links([["officeDocument", "xl/workbook.xml"]]),
      "xl/_rels/workbook.xml.rels": links([
        ...sheets.map((_, at) => ["worksheet", `${at}.xml`]),
        ["styles", "styles.xml"],
      ]),
      "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${OFFICE}"><sheets>${sheets.map((_, at) => `<sheet name="S${at}" sheetId="${at + 1}" r:id="r${at}"/>`).join("")}</sheets></workbook>`,
      "xl/styles.xml": `<styleSheet ${MAIN}><cellXfs>${formats.map((id) => `<xf numFmtId="${id}"/>`).join("")}</cellXfs></styleSheet>`,
      ...Object.fromEntries(
        sheets.map((rows, at) => [
          `xl/${at}.xml`,
          `<worksheet ${MAIN}><sheetData>${numbered(rows)}</sheetData></worksheet>`,
        ]),
      ),
    };
    return Buffer.from(zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))));
  }

  function numbered(rows) {
    let number = 0;
    return rows.replaceAll("<row", () => `<row r="${++number}"`);
  }

  test("that Calc saved gives each cell as Calc shows it", async () => {
    const flow = "version: 1\napp: a\nsteps:\n  - type: ${kind} ${value} ${shown}\n";
    const rows = await valuesOf(readFileSync(join(import.meta.dirname, "../fixtures/cells.xlsx")), { text: flow });
    expect(rows.length).toBe(12);
    expect(rows.map(({ kind, value }) => [kind, value])).toEqual(rows.map(({ kind, shown }) => [kind, shown]));
  });

  test.each([
    ["en-US", ["3/5/2024", "2024年3月5日"]],
    ["en-GB", ["05/03/2024", "2024年3月5日"]],
    ["de-DE", ["05.03.2024", "2024年3月5日"]],
    ["zh-CN", ["2024/3/5", "2024年3月5日"]],
  ])("shows a date that is left to the region as in %s", async (locale, dates) => {
    const bytes = workbook(['<row><c s="1"><v>45356</v></c><c s="2"><v>45356</v></c></row>'], [0, 14, 31]);
    expect((await readWorkbook("", bytes, undefined, locale))[0].lines[0].cells).toEqual(dates);
  });

  test("marks a row with an error, or with a formula that was never calculated", async () => {
    const rows = [`<c t="e"><f>1/0</f><v>#DIV/0!</v></c>`, "<c><f>1+1</f></c>"].map(
      (cell) => `<row>${text("a")}${cell}</row>`,
    );
    expect((await read(workbook([HEADER + rows.join("")]))).rows.map(({ fault }) => fault)).toEqual([
      '"order_no" shows the error #DIV/0!.',
      expect.stringContaining("no stored result"),
    ]);
  });

  test("is read on the sheet that has the columns, and two such sheets or hidden rows are a question", async () => {
    const data = (name, more = "") => `${HEADER}<row${more}>${text(name)}${text(1)}</row>`;
    const a = [{ customer: "a", order_no: "1" }];
    expect(await valuesOf(workbook([`<row>${text("Notes")}</row>`, data("a")]))).toEqual(a);
    await expect(read(workbook([data("b"), data("a")]))).rejects.toThrow('"S0", "S1". Choose one with --sheet');
    expect(await valuesOf(workbook([data("b"), data("a")]), { sheet: "s1" })).toEqual(a);
    await expect(read(workbook([data("a", ' hidden="1"')]))).rejects.toThrow(
      "1 row hidden or filtered out, from row 2",
    );
  });
});
