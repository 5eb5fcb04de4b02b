// Values such as an office types, and pictures of them.
import sharp from "sharp";

const FIRST = "Anna Boris Carl Denver Erik Fatima Greta Hugo Ines Jonas Karim Lena Marta Nils Oscar Petra".split(" ");
const LAST = "Berg Glass Tools Dahl Weber Novak Silva Chen Moreau Rossi Kowalski Yamada Freight Motors".split(" ");
const TWINS = [
  ["l", "I"],
  ["I", "l"],
  ["1", "l"],
  ["1", "I"],
  ["0", "O"],
  ["O", "0"],
  ["o", "0"],
  ["5", "S"],
  ["8", "B"],
  ["m", "rn"],
  [".", ""],
  [".", ","],
  ["-", ""],
  ["e", "c"],
];

export function valueFrom(random, kind: "number" | "name" | "code"): string {
  const digits = (count) => Array.from({ length: count }, () => random.between(0, 9)).join("");
  const letter = () => String.fromCharCode(random.between(65, 90));
  if (kind === "name") return `${random.pick(FIRST)} ${random.pick(LAST)}`;
  if (kind === "code") return `${letter()}${letter()}-${digits(4)}`;
  const whole = random.chance(0.15) ? `00${digits(2)}` : String(random.between(0, 10 ** random.between(1, 4)));
  return `${random.chance(0.25) ? "-" : ""}${whole}${random.chance(0.5) ? `.${digits(random.between(1, 2))}` : ""}`;
}

export function twinOf(random, text: string): string {
  const [from, to] = random.pick(TWINS.filter(([from]) => text.includes(from))) ?? ["", "0"];
  return text.replace(from, to);
}

/** Black on white, in a field with room to spare. `size` is in pixels. */
export async function drawText(text: string, font: string, size: number) {
  const margin = { top: 6, bottom: 6, left: 4, right: 40, background: "black" };
  const drawn = await sharp({ text: { text, font: `${font} ${size}px`, dpi: 72 } })
    .extend(margin)
    .png()
    .toBuffer();
  const { data, info } = await sharp(drawn)
    .removeAlpha()
    .negate()
    .toColourspace("srgb")
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data };
}
