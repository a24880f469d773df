// The entry script of a game's pages.

import "./phone/load.js";
import "./game/page.js";
// The page imports these too. Naming them here saves a round trip on the first visit.
import "./common/live.js";
import "./game/updates.js";
