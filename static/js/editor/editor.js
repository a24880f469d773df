// The entry script of the scenario editor.

import "../phone/load.js";
import "./page.js";
