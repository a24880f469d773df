// The entry script of a game's pages.

import "./phone/load.js";
import "./game/page.js";
// The page imports this too. Naming it here saves a round trip on the first visit.
import "./game/updates.js";
