// Sorts tables, filters the leaderboard, and opens the runs that a link points to.
// Without it every table is still shown.

function compareCells(first, second) {
  const [a, b] = [first, second].map((cell) => cell.textContent.trim());
  const [x, y] = [parseFloat(a), parseFloat(b)];
  if (Number.isNaN(x) && Number.isNaN(y)) return a.localeCompare(b);
  if (Number.isNaN(x) || Number.isNaN(y)) return Number.isNaN(x) ? 1 : -1;
  return x - y;
}

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const column = heading.cellIndex;
  body.append(...[...body.rows].sort((a, b) => sign * compareCells(a.cells[column], b.cells[column])));
}

function showRanking(form) {
  const choices = [...new FormData(form)];
  const rankings = [...document.querySelectorAll(".ranking")];
  for (const ranking of rankings) {
    ranking.hidden = choices.some(([name, value]) => ranking.dataset[name] !== value);
  }
  document.getElementById("no-ranking").hidden = rankings.some((ranking) => !ranking.hidden);
}

function openLinkedRuns() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (target instanceof HTMLDetailsElement) target.open = true;
}

document.addEventListener("DOMContentLoaded", () => {
  for (const heading of document.querySelectorAll(".sortable th")) {
    heading.addEventListener("click", () => sortBy(heading));
  }
  for (const form of document.querySelectorAll(".filters")) {
    form.hidden = false;
    form.addEventListener("change", () => showRanking(form));
    showRanking(form);
  }
  openLinkedRuns();
});
window.addEventListener("hashchange", openLinkedRuns);
