import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { findSavedPrompts } from "../../src/agent/saved-prompts.ts";
import { findSkills, skillFolders, skillPrompt } from "../../src/agent/skills.ts";
import { sandbox } from "../support/sandbox.ts";

const SKILL = "---\nname: deploy\ndescription: 发布: ship it\n---\nShip $ARGUMENTS now.\n";
const skillsIn = (files) => {
  const box = sandbox(files);
  return findSkills(skillFolders(box.project, box.home, box.root));
};

test.each([
  ["clean", SKILL],
  ["with a BOM and CRLF", `\uFEFF${SKILL.replaceAll("\n", "\r\n")}`],
  ["as UTF-16", Buffer.from(`\uFEFF${SKILL}`, "utf16le")],
  ["as GBK", iconv.encode(SKILL, "gbk")],
  ["with empty lines and capitals", `\n\n${SKILL.replace("name: deploy", "Name: Deploy\n")}`],
])("a skill saved %s is found", async (_, content) => {
  const { skills } = await skillsIn({ ".claude/skills/x/Skill.MD": content });
  expect(skills).toMatchObject([{ name: "deploy", description: "发布: ship it" }]);
  expect(skillPrompt(skills[0], "$& v2")).toMatch(/\n\nShip \$& v2 now\.$/);
});

test("a header that other agents accept is read, though it is not YAML", async () => {
  const header = "name: fix\nargument-hint: [issue] [priority]\ndescription: Use when: a test fails";
  const { skills, problems } = await skillsIn({ ".claude/skills/x/SKILL.md": `---\n${header}\n---\nSteps.` });
  expect([skills, problems]).toMatchObject([[{ name: "fix", description: "Use when: a test fails" }], []]);
});

test("the project's skill wins its name, and a broken one is reported without hiding the others", async () => {
  const { skills, problems } = await skillsIn({
    ".deskhand/skills/deploy/SKILL.md": "# Ours\nSteps.",
    ".agents/skills/broken/SKILL.md": '---\nname: "open\n---\nSteps.',
    "../home/skills/deploy/SKILL.md": SKILL,
    "../home/skills/README.md": "Not a skill.",
    "../.claude/skills/My Notes/SKILL.md": "Takes notes.",
  });
  expect(skills.map(({ name, description }) => `${name}: ${description}`)).toEqual([
    "deploy: Ours",
    "my-notes: Takes notes.",
  ]);
  expect(problems).toEqual([expect.stringContaining("broken")]);
});

test("a saved command of over 1 MB is skipped, and named", async () => {
  const box = sandbox({ ".claude/commands/huge.md": "x".repeat(2 ** 20 + 1), ".claude/commands/small.md": "Hello" });
  const { skills, problems } = await findSavedPrompts(box.project, box.home, box.root);
  expect(skills.map(({ name }) => name)).toEqual(["small"]);
  expect(problems).toEqual([expect.stringMatching(/huge\.md.*over the limit of 1 MB/)]);
});
