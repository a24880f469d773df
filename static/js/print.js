// The entry script of a print page that the server sent.

import "./common/print-toolbar.js";
import { watchCurtain } from "./common/curtain.js";

watchCurtain(() => location.reload());
