// The page of a fight. Each module below listens for its own controls.

import { connect, listeners } from "./commands.js";
import "./dialogs.js";
import "./order.js";
import "./keyboard.js";
import "./log.js";
import "./typing.js";

// The campaign has been changed for one with no fight.
listeners.push((_, { version }) => version || location.assign("campaign"));
connect();
