// The players' view.

import { follow, show } from "./live.js";

follow((parts) => {
  show(parts);
  document.body.ariaBusy = "false";
});
