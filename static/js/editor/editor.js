// The entry script of the builder and of a scenario's text.

import "../phone/load.js";
import "./builder.js";
import "./text.js";
// The page imports these too. Naming them here saves a round trip on the first visit.
import "../common/install.js";
import "../common/double-tap.js";
import "../common/waiting.js";
