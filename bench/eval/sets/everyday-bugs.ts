// Small faults in small programs. Each has a check, and a judge that tries other input than the check does.
import { javascript, PYTHON, prints, python, type Task, withFile } from "../task.ts";

export const bugs: Task[] = [
  {
    name: "missing-import",
    prompt: "report.py crashes. Fix it.",
    files: {
      "report.py": `import sys


def load(path):
    with open(path, encoding="utf-8") as file:
        return json.load(file)


def main():
    orders = load("orders.json")
    print(sum(order["amount"] for order in orders))
    return 0


if __name__ == "__main__":
    sys.exit(main())
`,
      "orders.json": '[{"amount": 12}, {"amount": 30}]\n',
    },
    check: `${PYTHON} report.py`,
    judges: [withFile("orders.json", '[{"amount": 5}, {"amount": 6}]'), prints(`${PYTHON} report.py`, "11")],
  },
  {
    name: "moved-module",
    prompt: "The app no longer starts since the helpers were moved. Make it start again.",
    files: {
      "app.py": 'from helpers import shout\n\nprint(shout(open("greeting.txt").read().strip()))\n',
      "greeting.txt": "hello\n",
      "util/__init__.py": "",
      "util/helpers.py": 'def shout(text):\n    return text.upper() + "!"\n',
    },
    check: `${PYTHON} app.py`,
    judges: [withFile("greeting.txt", "bye"), prints(`${PYTHON} app.py`, "BYE!")],
  },
  {
    name: "page-count",
    prompt: "page_count in paging.py loses the last page when it is not full. Fix it.",
    files: {
      "paging.py": `def page_count(items, per_page):
    return items // per_page


def page_of(index, per_page):
    return index // per_page + 1
`,
    },
    tests: {
      "test_paging.py":
        "from paging import page_count\n\nassert page_count(20, 10) == 2\nassert page_count(21, 10) == 3\nassert page_count(0, 10) == 0\n",
    },
    check: `${PYTHON} test_paging.py`,
    judges: [python("from paging import *; assert (page_count(7, 3), page_count(9, 3), page_of(3, 3)) == (3, 3, 2)")],
  },
  {
    name: "number-sort",
    prompt: "The high scores come out in the wrong order. Fix scores.js.",
    files: {
      "scores.js": `// The best three scores, the highest first.
function topThree(scores) {
  return [...scores].sort().reverse().slice(0, 3);
}

module.exports = { topThree };
`,
    },
    tests: {
      "scores.test.js":
        'const assert = require("node:assert");\nconst { topThree } = require("./scores.js");\n\nassert.deepStrictEqual(topThree([9, 100, 25, 3]), [100, 25, 9]);\n',
    },
    check: "node scores.test.js",
    judges: [
      javascript("assert.deepStrictEqual(require('./scores.js').topThree([8, 70, 600, 5000]), [5000, 600, 70])"),
    ],
  },
  {
    name: "missing-await",
    prompt: "node index.js prints undefined where the user's name should be. Find the cause and fix it.",
    files: {
      "index.js": `const { loadUser } = require("./store.js");

async function main() {
  const user = loadUser("user.json");
  console.log("Hello, " + user.name);
}

main();
`,
      "store.js": `const { readFile } = require("node:fs/promises");

async function loadUser(path) {
  return JSON.parse(await readFile(path, "utf8"));
}

module.exports = { loadUser };
`,
      "user.json": '{"name": "Ada"}\n',
    },
    tests: {
      "index.test.js":
        'const assert = require("node:assert");\nconst { execSync } = require("node:child_process");\n\nassert.strictEqual(execSync("node index.js").toString().trim(), "Hello, Ada");\n',
    },
    check: "node index.test.js",
    judges: [withFile("user.json", '{"name": "Lin"}'), prints("node index.js", "Hello, Lin")],
  },
  {
    name: "syntax-error",
    prompt: "运行 grade.py 时报语法错误，请修好它。",
    files: {
      "grade.py": `def grade(score):
    if score >= 90:
        return "优"
    elif score >= 60
        return "及格"
    return "不及格"


if __name__ == "__main__":
    print(grade(75))
`,
    },
    check: `${PYTHON} grade.py`,
    judges: [python("from grade import grade; assert [grade(s) for s in (90, 60, 59)] == ['优', '及格', '不及格']")],
  },
  {
    name: "empty-average",
    prompt: "stats.py 里的 average 遇到空列表会崩溃。请改成空列表时返回 0。",
    files: {
      "stats.py": `def average(numbers):
    return sum(numbers) / len(numbers)


def spread(numbers):
    return max(numbers) - min(numbers)
`,
    },
    tests: { "test_stats.py": "from stats import average\n\nassert average([2, 4]) == 3\nassert average([]) == 0\n" },
    check: `${PYTHON} test_stats.py`,
    judges: [python("from stats import *; assert (average([]), average([1, 2]), spread([1, 5])) == (0, 1.5, 4)")],
  },
  {
    name: "text-as-number",
    prompt: "total.py stops with a TypeError. It should print the total quantity in stock.csv.",
    files: {
      "total.py": `import csv

total = 0
with open("stock.csv", newline="") as file:
\tfor row in csv.DictReader(file):
\t\ttotal += row["quantity"]
print(total)
`.replaceAll("\n", "\r\n"),
      "stock.csv": "item,quantity\nbolt,40\nnut,25\n",
    },
    check: `${PYTHON} total.py`,
    judges: [withFile("stock.csv", "item,quantity\na,1\nb,2\nc,4\n"), prints(`${PYTHON} total.py`, "7")],
  },
  {
    name: "failing-test",
    prompt: "One of the tests fails. Fix the code, not the test.",
    files: {
      "shop/__init__.py": "",
      "shop/cart.py": `from shop.prices import discounted


def cart_total(prices, percent=0):
    return sum(discounted(price, percent) for price in prices)
`,
      "shop/prices.py": `def discounted(price, percent):
    """The price after a discount of so many percent."""
    return price + price * percent / 100
`,
    },
    tests: {
      "test_cart.py": `import unittest

from shop.cart import cart_total


class CartTest(unittest.TestCase):
    def test_plain(self):
        self.assertEqual(cart_total([10, 20]), 30)

    def test_discount(self):
        self.assertEqual(cart_total([100, 100], 10), 180)
`,
    },
    check: `${PYTHON} -m unittest`,
    judges: [python("from shop.cart import *; assert (cart_total([40], 25), discounted(10, 50)) == (30, 5)")],
  },
];
