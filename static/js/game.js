// The entry script of a game's pages.

import "./phone/load.js";
import "./game/page.js";
