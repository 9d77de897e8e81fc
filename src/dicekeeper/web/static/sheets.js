// Adds a row to the sheet editor on the spot. Without this, the same button asks the server for one.
"use strict";

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-rows]");
  if (!button) return;
  event.preventDefault();
  const rows = document.getElementById(button.dataset.rows);
  const row = rows.lastElementChild.cloneNode(true);
  for (const field of row.querySelectorAll("input, select")) field.value = "";
  rows.append(row);
  button.form.setAttribute("data-keep", "");
  row.querySelector("input:not([type=hidden])").focus();
});
