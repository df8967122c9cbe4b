// Each slider moves the edge between a method's image and the reference behind it.
document.addEventListener("input", (event) => {
  event.target.parentElement.style.setProperty("--split", `${event.target.value}%`);
});
