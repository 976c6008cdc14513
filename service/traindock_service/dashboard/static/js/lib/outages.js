import { send } from "./api.js";
import { useEffect, useState } from "./view.js";

const LOOK_AGAIN_MS = 4000; // longer than a load waits to try again, which drops its own error

/** Returns whether `error` is of an outage that has since passed. */
export function useHasPassed(error) {
  const [passed, setPassed] = useState();
  useEffect(() => {
    if (!error?.isOutage) return;
    const look = () =>
      send("GET", "session").then(
        () => {
          clearInterval(timer);
          setPassed(error);
        },
        () => {},
      );
    const timer = setInterval(look, LOOK_AGAIN_MS);
    return () => clearInterval(timer);
  }, [error]);
  return Boolean(error) && passed === error;
}
