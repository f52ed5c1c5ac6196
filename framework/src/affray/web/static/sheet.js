// The page of one sheet, which needs nothing but its draft.

import "./draft.js";
