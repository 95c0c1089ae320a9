// A page cannot see when a form's download arrives, so the line only says that it is on its way.
const SHOWN_FOR = 8000;
const notice = document.getElementById("status");
let clearing;
document.getElementById("unit").addEventListener("submit", () => {
  notice.textContent = notice.dataset.busy;
  clearTimeout(clearing);
  clearing = setTimeout(() => (notice.textContent = ""), SHOWN_FOR);
});
