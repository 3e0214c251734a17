// Methods, inheritance, operators, templates, enums, namespaces and bit fields.
// after 0: i32 3 13 4 6 120 7 2 5 -3 1000 42 9 10 8
RWStructuredBuffer<int> results : register(u0);

struct Counter {
  int count;
  int next() { return ++count; }
  static int start() { return 1; }
};
struct Offset : Counter {
  int offset;
  int shifted() { return count + offset; }
};

template<typename T, int N> struct Row {
  T items[N];
  Row operator+(Row other) {
    Row sum;
    for (int i = 0; i < N; i++) sum.items[i] = items[i] + other.items[i];
    return sum;
  }
  T operator[](int i) { return items[i]; }
};

template<int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template<> struct Factorial<0> { static const int value = 1; };
template<int N> int sumTo() { return N + sumTo<N - 1>(); }
template<> int sumTo<0>() { return 0; }
template<typename T> T larger(T a, T b) { return a > b ? a : b; }

namespace light {
  enum class Kind { Sun, Lamp = 2 };
  using Steps = int;
  Steps scaled(Steps a, Steps by = 6) { return a * by; }
}

struct Packed { uint low : 3; int signedPart : 4; uint high : 20; };

struct Wide {
  int value;
  struct Halved { int half_; Wide widen(); };
};
Wide Wide::Halved::widen() { Wide wide = { half_ * 2 }; return wide; }

int tally() {
  static int total = 0;
  return total += 3;
}

[numthreads(1, 1, 1)]
void main() {
  Offset o = { Counter::start(), 10 };
  o.next();
  results[0] = o.next();
  results[1] = o.shifted();
  Row<int, 2> a = { 1, 2 }, b = { 3, 4 };
  results[2] = (a + b)[0];
  results[3] = (a + b)[1];
  results[4] = Factorial<5>::value;
  results[5] = larger(7.5, 2.0);
  results[6] = (int)light::Kind::Lamp;
  Packed p = (Packed)0;
  p.low = 13;
  p.signedPart = -3;
  p.high = 1000;
  results[7] = p.low;
  results[8] = p.signedPart;
  results[9] = p.high;
  results[10] = light::scaled(7);
  tally(), tally();
  results[11] = tally();
  results[12] = sumTo<4>();
  Wide::Halved halved = { 4 };
  results[13] = halved.widen().value;
}
