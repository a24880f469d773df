// The entry script of the home page, and of any page that names no other.

import "./phone/load.js";
import "./common/outside-game.js";
// The page imports this too. Naming it here saves a round trip on the first visit.
import "./common/install.js";
