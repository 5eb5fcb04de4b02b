// Settings, new files and renames. Most have no check, as when a person simply asks.
import { holds, isGone, javascript, lacks, PYTHON, prints, python, type Task } from "../task.ts";

export const changes: Task[] = [
  {
    name: "port-setting",
    prompt: "Change the server's port to 9090 in config.json.",
    files: {
      "config.json":
        '{\n  "server": {\n    "host": "localhost",\n    "port": 8080\n  },\n  "database": {\n    "host": "localhost",\n    "port": 5432\n  }\n}\n',
    },
    judges: [
      javascript(
        "assert.deepStrictEqual(require('./config.json'), {server: {host: 'localhost', port: 9090}, database: {host: 'localhost', port: 5432}})",
      ),
    ],
  },
  {
    name: "log-level",
    prompt: "把日志级别改成 debug。",
    files: {
      "settings.ini": "[app]\nname = 库存管理\nworkers = 4\n\n[log]\nlevel = warning\nfile = app.log\n",
      "README.md": "# 库存管理\n\n配置都在 settings.ini 里。\n",
    },
    judges: [holds("settings.ini", /name = 库存管理\s+workers = 4\s+\[log\]\s+level = debug\s+file = app\.log/i)],
  },
  {
    name: "version-bump",
    prompt: "Set the package's version to 1.5.0.",
    files: {
      "package.json":
        '{\n  "name": "tiny-queue",\n  "version": "1.4.2",\n  "main": "index.js",\n  "dependencies": {\n    "left-pad": "1.3.0"\n  }\n}\n',
      "index.js": "module.exports = class Queue extends Array {};\n",
    },
    judges: [
      javascript(
        "assert.deepStrictEqual(require('./package.json'), {name: 'tiny-queue', version: '1.5.0', main: 'index.js', dependencies: {'left-pad': '1.3.0'}})",
      ),
    ],
  },
  {
    name: "ignore-folder",
    prompt: "Add the dist/ folder to .gitignore.",
    files: { ".gitignore": "node_modules/\n*.log\n", "index.js": 'console.log("hi");\n' },
    judges: [/^\/?dist\/?$/m, /^node_modules\/$/m, /^\*\.log$/m].map((line) => holds(".gitignore", line)),
  },
  {
    name: "new-module",
    prompt:
      "Create temperature.py with a function to_fahrenheit(celsius) that returns the temperature in degrees Fahrenheit.",
    files: { "README.md": "# Weather tools\n" },
    judges: [python("from temperature import *; assert (to_fahrenheit(100), to_fahrenheit(-40)) == (212, -40)")],
  },
  {
    name: "new-script",
    prompt: "新建 squares.py，运行时按顺序打印 1 到 5 的平方，每行一个数字。",
    judges: [prints(`${PYTHON} squares.py`, "1\n4\n9\n16\n25")],
  },
  {
    name: "add-function",
    prompt: "Add a function clamp(value, low, high) to maths.js, and export it.",
    files: {
      "maths.js": "function double(value) {\n  return value * 2;\n}\n\nmodule.exports = { double };\n",
    },
    tests: {
      "maths.test.js":
        'const assert = require("node:assert");\nconst { clamp, double } = require("./maths.js");\n\nassert.strictEqual(double(2), 4);\nassert.strictEqual(clamp(15, 0, 10), 10);\nassert.strictEqual(clamp(-1, 0, 10), 0);\nassert.strictEqual(clamp(4, 0, 10), 4);\n',
    },
    check: "node maths.test.js",
    judges: [
      javascript("assert.deepStrictEqual([1, 3, 9].map((n) => require('./maths.js').clamp(n, 2, 5)), [2, 3, 5])"),
    ],
  },
  {
    name: "rename-function",
    prompt: "Rename the function calc to invoice_total everywhere.",
    files: {
      "billing.py": "def calc(lines):\n    return sum(price * count for price, count in lines)\n",
      "main.py": "from billing import calc\n\nprint(calc([(3, 2), (10, 1)]))\n",
    },
    judges: [
      lacks("billing.py", /\bcalc\b/),
      lacks("main.py", /\bcalc\b/),
      holds("main.py", /invoice_total\(/),
      prints(`${PYTHON} main.py`, "16"),
    ],
  },
  {
    name: "rename-file",
    prompt: "把 notes.txt 重命名为 todo.md，内容不要改。",
    files: { "notes.txt": "- 买牛奶\n- 交电费\n", "README.md": "# 杂事\n" },
    judges: [isGone("notes.txt"), holds("todo.md", /^- 买牛奶\n- 交电费\n$/)],
  },
  {
    name: "remove-debug",
    prompt: "Remove the debug print from login.py.",
    files: {
      "login.py": `USERS = {"ada": "s3cret"}


def login(name, password):
    print("DEBUG", name, password)
    if USERS.get(name) != password:
        print("Wrong name or password")
        return False
    return True
`,
    },
    judges: [
      lacks("login.py", /DEBUG/),
      holds("login.py", /print\("Wrong name or password"\)/),
      python("from login import login; assert login('ada', 's3cret') and not login('ada', 'x')"),
    ],
  },
  {
    name: "readme-typo",
    prompt: 'The README says "recieve" twice. Correct the spelling.',
    files: {
      "README.md":
        "# Mailer\n\nUse Mailer to send and recieve mail.\n\n## Limits\n\nYou can recieve 100 messages a day.\n",
    },
    judges: [
      holds(
        "README.md",
        /^# Mailer\s+Use Mailer to send and receive mail\.\s+## Limits\s+You can receive 100 messages a day\.\s*$/,
      ),
    ],
  },
];
