// A pointer names memory itself: writes through it show at once, and its indices are those of when it was made.
// before 0: i32 8*0
// after 0: i32 11 2 7 0 6 3 41 2
struct Cell { value: i32, other: i32 }
struct Board { cells: array<Cell, 2>, rest: array<i32> }
@group(0) @binding(0) var<storage, read_write> board: Board;
var<private> own: array<i32, 2>;
var<workgroup> team: Cell;

fn add(place: ptr<storage, i32, read_write>, amount: i32) {
  *place += amount;
}

fn addToBoth(cell: ptr<storage, Cell, read_write>) {
  add(&cell.value, 1);
  add(&cell.other, 2);
}

fn count(rest: ptr<storage, array<i32>, read_write>) -> i32 {
  return i32(arrayLength(rest));
}

fn double(value: ptr<function, i32>) -> i32 {
  *value *= 2;
  return *value;
}

fn set_own(value: ptr<private, i32>, to: i32) {
  *value = to;
}

fn set_team(value: ptr<workgroup, i32>, to: i32) {
  *value = to;
}

@compute @workgroup_size(1)
fn main() {
  var i = 0;
  let first = &board.cells[i];
  i = 1;
  addToBoth(first);
  add(&first.value, 10);
  add(&board.cells[i].value, count(&board.rest) + 3);

  var cells = array(Cell(0, 0), Cell(0, 3));
  board.rest[0] = double(&cells[i].other);
  set_own(&own[i], 3);
  board.rest[1] = own[1];
  set_team(&team.other, 41);
  board.rest[2] = team.other;
  board.rest[3] = double(&i);
}
