// Choosing a player who has another seat makes the two change places.
const seats = [...document.querySelectorAll("[data-seat]")];
let sitting = seats.map((seat) => seat.value);

for (const [index, seat] of seats.entries()) {
  seat.addEventListener("change", () => {
    const other = seats.find((each) => each !== seat && each.value === seat.value);
    if (other) other.value = sitting[index];
    sitting = seats.map((each) => each.value);
  });
}
