import { expect, test } from "vitest";
import { counting } from "../../src/gui/see/tables/from-pixels.ts";
import { fillPlane, toGrey } from "../../src/vision/plane.ts";
import { matchText } from "../../src/vision/text.ts";
import { readValue } from "../../src/vision/value.ts";
import { describeWith } from "../support/needs.ts";
import { drawText } from "./values.ts";

describeWith(["fonts-dejavu-core"], "a value in pixels", () => {
  async function read(text, change = (_) => {}) {
    const grey = toGrey(await drawText(text, "DejaVu Sans", 13));
    change(grey);
    return readValue(grey, { x: 0, y: 0, width: grey.width, height: grey.height });
  }

  test.each(["12.50", "1250", "-7.5", "007", "AB-1234", "Greta Berg", "Oscar Novak", "5080"])(
    "%s is read exactly",
    async (text) => {
      expect(await read(text)).toMatchObject({ text, sure: true });
    },
  );

  test.each(["Alice", "AIice", "1O5", "B0ris", "l25", "o", "O"])(
    "%s has a look-alike, so it is not sure",
    async (text) => {
      expect((await read(text)).sure).toBe(false);
    },
  );

  test.each([
    ...["0scar Freight", "Tools 5ilva", "8oris Berg", "Anna Y0ung", "7S.20", "1B4", "2O5"].map((text) => [
      text,
      "DejaVu Sans",
    ]),
    ...["35.I7", "LS-993l"].map((text) => [text, "DejaVu Sans Mono"]),
  ])("%s in %s is not taken for its usual twin, at any size", async (text, font) => {
    for (const size of [13, 19.5, 26]) {
      const grey = toGrey(await drawText(text, font, size));
      const value = await readValue(grey, { x: 0, y: 0, width: grey.width, height: grey.height });
      expect(value.sure ? value.text : text).toBe(text);
    }
  });

  test("a border that the text touches is left out, and so is a scroll bar", async () => {
    const framed = (grey) => {
      fillPlane(grey, { x: 2, y: 0, width: 1, height: grey.height }, 0);
      fillPlane(grey, { x: grey.width - 6, y: 4, width: 3, height: grey.height }, 120);
    };
    expect(await read("310", framed)).toMatchObject({ text: "310", sure: true });
  });
});

test.each([
  ["AB-1234", "Code AB1234", false],
  ["AB1234", "Code AB-1234", false],
  ["17", "Order SO-17", true],
  ["-17", "Order SO-17", false],
])("%s is in %j: %s", (query, text, isFound) => {
  expect(matchText(query, text) > 0).toBe(isFound);
});

test("a misread heading is counted from its neighbours, but not across hidden rows", () => {
  expect(counting([undefined, 1, 2, 8, 4, 5])).toEqual([0, 1, 2, 3, 4, 5]);
  expect(counting([0, 1, undefined, 9, 10])).toEqual([0, 1, undefined, 9, 10]);
  expect(counting([7, 3, 9, 1])).toBeUndefined();
});
