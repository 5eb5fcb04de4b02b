const system = matchMedia("(prefers-color-scheme: dark)");

const systemTheme = () => (system.matches ? "dark" : "light");

function apply(): void {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? systemTheme();
}

export function startTheme(): void {
  system.addEventListener("change", apply);
  apply();
}

/** Choosing the theme that the system has clears the choice, so that the page follows the system again. */
export function switchTheme(): void {
  const next = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  if (next === systemTheme()) localStorage.removeItem("theme");
  else localStorage.setItem("theme", next);
  apply();
}
