// The entry script of the home page, and of any page that names no other.

import "./phone/load.js";
import "./common/outside-game.js";
