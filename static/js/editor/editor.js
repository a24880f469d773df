// The entry script of the scenario editor.

import "../phone/load.js";
import "./page.js";
// The page imports these too. Naming them here saves a round trip on the first visit.
import "../common/install.js";
import "../common/double-tap.js";
import "../common/waiting.js";
