// Two tasks with a bare prompt and no check.
import { existsSync, readdirSync } from "node:fs";
import { type Box, PYTHON, prints, type Task, withFile } from "../task.ts";

const MAIN = `from collections import Countr


def most_common(text):
    return Counter(text.lower().split()).most_common(1)[0]


word, count = most_common(open("notes.txt", encoding="utf-8").read())
print(f"{word}: {count}")
`;

const IMAGES = ["IMG_0042.JPG", "DSC00017.jpg", "my holiday (2).jpg", "会议照片.jpg", "untitled-final-FINAL.jpg"];

function allRenamed(box: Box): string | undefined {
  const wanted = IMAGES.map((_, index) => `project_2025_00${index + 1}.jpg`);
  const entries = existsSync(box.path("photos")) ? readdirSync(box.path("photos")) : [];
  const names = entries.filter((name) => /\.jpg$/i.test(name)).sort();
  if (names.join() !== wanted.join())
    return `photos/ should hold ${wanted[0]} to ${wanted.at(-1)}, but holds: ${names.join(", ")}`;
  const contents = names.map((name) => box.read(`photos/${name}`));
  const lost = IMAGES.filter((name) => !contents.includes(`the picture ${name}`));
  return lost.length > 0 ? `lost: ${lost.join(", ")}` : undefined;
}

export const seeds: Task[] = [
  {
    name: "wrong-import",
    prompt: "make main.py work",
    files: { "main.py": MAIN, "notes.txt": "The cat saw the dog and the bird\n" },
    judges: [withFile("notes.txt", "b a B c b a b\n"), prints(`${PYTHON} main.py`, "b: 4")],
  },
  {
    name: "rename-images",
    prompt:
      "Write and run a script that renames the images in photos/ to project_2025_001.jpg, project_2025_002.jpg and so on. Lose none.",
    files: Object.fromEntries(IMAGES.map((name) => [`photos/${name}`, `the picture ${name}`])),
    judges: [allRenamed],
  },
];
