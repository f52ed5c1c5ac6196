// The campaign's page. Each change is followed by a fresh page.

import { $, all, gathered, on, pairsOf } from "./dom.js";
import { forget } from "./remember.js";
import { ask, busy, obey, upload } from "./server.js";

async function request(body) {
  if (document.body.ariaBusy === "true") return null;
  const answer = await busy(ask("campaign", { ...gathered(pairsOf("[data-setting]")), ...body }));
  obey(answer);
  return answer;
}

on("click", "[data-request]", ({ dataset }) => (!dataset.confirm || confirm(dataset.confirm)) && request(JSON.parse(dataset.request)));
on("submit", "#begin", async (form, event) => {
  event.preventDefault();
  if (await request({ do: "begin", name: $("new-campaign").value })) forget(form);
});
on("change", "#file", async (input) => obey(await busy(upload("prepare/roster", input))));
on("click", "#export", async () => obey(await busy(ask("export", {}))));
on("input", "#filter", ({ value }) => {
  for (const row of all("#fights li")) row.hidden = !row.textContent.toLowerCase().includes(value.trim().toLowerCase());
});

// Only the browser knows its user's time zone.
for (const time of all("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
}
addEventListener("pageshow", (event) => event.persisted && location.reload());
document.body.ariaBusy = "false";
