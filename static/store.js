// What this phone keeps for a pad between visits. Where storage is blocked, it keeps it in memory.
export function store(name) {
  let inMemory = null;
  let blocked = false;
  return {
    get() {
      try {
        return blocked ? inMemory : JSON.parse(localStorage.getItem(name));
      } catch {
        return inMemory;
      }
    },
    set(value) {
      inMemory = value;
      try {
        localStorage.setItem(name, JSON.stringify(value));
      } catch {
        blocked = true;
      }
    },
  };
}
