// Text from the run reaches the page only through `make`, which appends it as text nodes.
const part = (id) => document.getElementById(id);
const { session, steps, images } = JSON.parse(part("data").textContent);

const SIGNS = { verified: "✓", unverified: "•", failed: "✕", refused: "⊘", stopped: "■", unfinished: "?", absent: "–" };
const METHODS = { accessibility: "accessibility tree", template: "template", ocr: "OCR", point: "point" };
const NO_PICTURE = "This picture is no longer kept.";
/** Milliseconds of playback at 1×. A long wait is cut short. */
const PACE = { move: 500, shortest: 500, longest: 2000 };

let current = 0;
let playback;

function make(tag, attributes = {}, ...children) {
  const isDrawn = ["svg", "image", "rect", "circle", "path"].includes(tag);
  const element = isDrawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter(Boolean));
  return element;
}

const statusOf = (step) => (step.origin?.optional && step.timedOut ? "absent" : step.status);

const duration = (ms) => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);
/** An unfinished action has no recorded end, and so no duration. */
const timeOf = (step) => (step.status === "unfinished" ? "no end recorded" : duration(step.ms));
const count = (number, one, many) => `${number} ${number === 1 ? one : many}`;
const offsetOf = (step) => Date.parse(step.time) - Date.parse(steps[0].time);
const matchOf = ({ match }) => match && `${METHODS[match.method]}, score ${match.score.toFixed(2)}`;

function drawOverview() {
  const names = new Set(steps.map((step) => step.origin?.file ?? step.program).filter(Boolean));
  part("title").textContent = [...names].join(", ") || "Desktop run";
  document.title = `${part("title").textContent} · Deskhand trace`;
  const last = steps.at(-1);
  const when = last ? [new Date(steps[0].time).toLocaleString(), duration(offsetOf(last) + last.ms)] : [];
  part("about").textContent = [count(steps.length, "action", "actions"), ...when, `run ${session}`].join(" · ");
  for (const status of Object.keys(SIGNS)) {
    const total = steps.filter((step) => statusOf(step) === status).length;
    if (total > 0) part("totals").append(make("li", { class: `pill ${status}` }, `${total} ${status}`));
  }
  for (const [index, step] of steps.entries()) {
    const title = `${index + 1}. ${step.summary}`;
    const bar = make("button", { class: statusOf(step), title: `${title} (${timeOf(step)})`, tabindex: -1 });
    bar.style.flexGrow = Math.max(1, step.ms);
    bar.style.setProperty("--own", `${100 * (1 - step.waitedMs / Math.max(1, step.ms))}%`);
    const notes = [statusOf(step), matchOf(step), step.retries > 0 && count(step.retries, "retry", "retries")];
    const row = make(
      "button",
      { class: statusOf(step), title },
      make("b", { class: "badge", "aria-hidden": true }, SIGNS[statusOf(step)]),
      make("span", {}, step.summary),
      make("small", {}, timeOf(step)),
      make("small", {}, notes.filter(Boolean).join(" · ")),
    );
    for (const button of [bar, row]) button.addEventListener("click", () => choose(index));
    part("timeline").append(bar);
    part("steps").append(make("li", {}, row));
  }
}

function describe(index) {
  current = index;
  const step = steps[index];
  for (const list of [part("timeline"), part("steps")]) {
    for (const [at, button] of list.querySelectorAll("button").entries()) {
      button.setAttribute("aria-current", at === index);
      if (at === index) button.scrollIntoView({ block: "nearest" });
    }
  }
  const status = statusOf(step);
  part("heading").replaceChildren(make("span", { class: `pill ${status}` }, status), make("h2", {}, step.summary));
  part("message").className = status;
  part("message").textContent = step.message;
  const waiting = status === "unfinished" ? "" : `, of which ${duration(step.waitedMs)} waiting`;
  const facts = {
    Step: step.origin && `${step.origin.file}:${step.origin.line}`,
    Window: [step.window, step.program].filter(Boolean).join(" · "),
    "Found by": step.match && `${matchOf(step)}, at ${step.match.point.x}, ${step.match.point.y}`,
    Expected: step.expect && JSON.stringify(step.expect),
    Read: step.value,
    "Waited for": step.waits.join("\n"),
    Retries: step.retries > 0 && String(step.retries),
    Changes: step.changes?.join("\n"),
    Time: `${timeOf(step)}${waiting} · at ${new Date(step.time).toLocaleTimeString()}`,
  };
  const rows = Object.entries(facts).filter(([, value]) => value);
  part("facts").replaceChildren(...rows.flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]));
}

/** Its coordinates are the desktop's own, so a match is drawn just where it was. */
function canvas({ x, y, width, height }, label) {
  return make("svg", { viewBox: `${x} ${y} ${width} ${height}`, role: "img", "aria-label": label });
}

function drawn(picture, match) {
  if (picture?.image === undefined) return [];
  const image = make("image", { ...picture.box, href: images[picture.image] });
  if (!match) return [image];
  const spot = { class: "spot", cx: match.point.x, cy: match.point.y, r: Math.max(6, picture.box.width / 110) };
  return [image, make("rect", { ...match.box, rx: 3 }), make("circle", spot)];
}

function figure(label, picture, match) {
  if (!picture) return undefined;
  if (picture.image === undefined) return make("figure", {}, make("figcaption", {}, label), make("p", {}, NO_PICTURE));
  const svg = canvas(picture.box, label);
  svg.append(...drawn(picture, match));
  const element = make("figure", {}, make("figcaption", {}, label), svg);
  element.addEventListener("click", () => element.classList.toggle("zoomed"));
  return element;
}

function choose(index) {
  playback = undefined;
  part("play").textContent = "Play";
  const step = steps[index];
  if (!step) return;
  describe(index);
  const figures = [figure("Before", step.before, step.match), figure("After", step.after)].filter(Boolean);
  part("stage").replaceChildren(...(figures.length > 0 ? figures : [make("p", {}, "No window was pictured.")]));
}

/** All that the run ever showed, so that windows keep their places from frame to frame. */
function wholeArea() {
  const boxes = steps.flatMap((step) => [step.before, step.after]).flatMap((picture) => picture?.box ?? []);
  const least = (of) => boxes.reduce((value, box) => Math.min(value, of(box)), boxes[0] ? of(boxes[0]) : 0);
  const x = least((box) => box.x);
  const y = least((box) => box.y);
  return { x, y, width: -least((box) => -box.x - box.width) - x, height: -least((box) => -box.y - box.height) - y };
}

async function play() {
  const own = {};
  playback = own;
  part("play").textContent = "Pause";
  const area = wholeArea();
  const svg = canvas(area, "Recording");
  const cursor = make("path", { class: "cursor", d: "M0 0v17l4.5-4 3 7 3-1.3-3-6.7h6z" });
  const moveTo = ({ x, y }) => {
    cursor.style.transition = `transform ${PACE.move / 1.3 / part("speed").value}ms ease-in-out`;
    cursor.style.transform = `translate(${x}px, ${y}px) scale(${Math.max(1, area.width / 700)})`;
  };
  const showFrame = (picture, match) => {
    if (picture?.image === undefined) return;
    for (const old of [...svg.children].filter((child) => child !== cursor)) old.remove();
    svg.prepend(...drawn(picture, match));
  };
  const goesOnAfter = (ms) => new Promise((go) => setTimeout(() => go(playback === own), ms / part("speed").value));
  moveTo({ x: area.x + area.width / 2, y: area.y + area.height / 2 });
  svg.append(cursor);
  part("stage").replaceChildren(make("figure", {}, make("figcaption", {}, "Recording"), svg));
  for (let index = current === steps.length - 1 ? 0 : current; index < steps.length; index++) {
    const { before, after, match, ms } = steps[index];
    describe(index);
    showFrame(before, match);
    if (match) moveTo(match.point);
    if (!(await goesOnAfter(PACE.move))) return;
    showFrame(after);
    if (!(await goesOnAfter(Math.min(PACE.longest, Math.max(PACE.shortest, ms))))) return;
  }
  choose(current);
}

const toggle = () => (playback ? choose(current) : play());
part("play").addEventListener("click", toggle);
document.addEventListener("keydown", (event) => {
  if (event.target === part("speed") || event.altKey || event.ctrlKey || event.metaKey) return;
  const to = { ArrowDown: current + 1, ArrowRight: current + 1, ArrowUp: current - 1, ArrowLeft: current - 1 }[
    event.key
  ];
  if (event.key === " " && event.target !== part("play")) toggle();
  else if (to !== undefined) choose(Math.max(0, Math.min(steps.length - 1, to)));
  else return;
  event.preventDefault();
});

drawOverview();
choose(
  Math.max(
    0,
    steps.findIndex((step) => ["failed", "refused", "stopped", "unfinished"].includes(statusOf(step))),
  ),
);
