// The entry script of a rehearsal's page.

import "./phone/load.js";
import "./rehearsal/page.js";
import "./common/outside-game.js";
