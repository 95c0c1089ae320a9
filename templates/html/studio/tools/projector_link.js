// Shows the link to the pupils' practice page. While it is open, the keys leave the slides alone.
const linkDialog = document.getElementById("pupils-link");
document.getElementById("show-link").onclick = () => linkDialog.showModal();
document.getElementById("hide-link").onclick = () => linkDialog.close();
linkDialog.addEventListener("keydown", (event) => event.stopPropagation());
