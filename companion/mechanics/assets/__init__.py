"""Limited assets: things with a number of uses, such as smoke rounds, and effects that last a while."""
