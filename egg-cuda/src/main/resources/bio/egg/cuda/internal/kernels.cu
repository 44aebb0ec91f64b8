// The kernels of the CUDA engine; bio.egg.core.Engine says what each computes. NVRTC compiles them
// for the card at hand. None adds atomically, so the same inputs give the same bits.
// Kernels.java defines BLOCK, EACH, TERMS and the names of the activations.

// A strided matrix. A step of 0 repeats a single row or column.
struct Matrix {
  float* values;
  int rowStep;
  int columnStep;

  __device__ float& operator()(int row, int column) const {
    return values[row * rowStep + column * columnStep];
  }
};

// An output, and whether results are added to it.
struct Output {
  Matrix matrix;
  int rows;
  int columns;
  int add;

  __device__ float before(int row, int column) const { return add ? matrix(row, column) : 0.0f; }
};

__device__ int pick(const int* index, int i) { return index ? index[i] : i; }

// Unlike fmaxf, this keeps NaN.
__device__ float relu(float x) { return x < 0 ? 0 : x; }

// Sets each element to formula(row, column, what it is added to). A thread reads for all its
// elements before it writes any, so that the loads overlap.
template <typename Formula>
__device__ void elements(Output out, Formula formula) {
  unsigned size = (unsigned) out.rows * out.columns;
  unsigned first = blockIdx.x * (BLOCK * EACH) + threadIdx.x;
  float results[EACH];
  float* places[EACH];
#pragma unroll
  for (int k = 0; k < EACH; k++) {
    unsigned i = first + k * BLOCK;
    if (i < size) {
      int row = i / out.columns;
      int column = i - row * out.columns;
      results[k] = formula(row, column, out.before(row, column));
      places[k] = &out.matrix(row, column);
    }
  }
#pragma unroll
  for (int k = 0; k < EACH; k++) {
    if (first + k * BLOCK < size) *places[k] = results[k];
  }
}

// The threads that share one sum: a power of two, at most a warp.
struct Team {
  int size;
  int lane;
  long long number;
  unsigned mask;

  __device__ Team(int size) : size(size) {
    lane = threadIdx.x & (size - 1);
    number = (long long) blockIdx.x * (BLOCK / size) + threadIdx.x / size;
    // One bit for each thread of this team, at its place among the 32 of the warp.
    mask = (0xffffffffu >> (32 - size)) << ((threadIdx.x & 31) - lane);
  }

  template <typename Term>
  __device__ float sum(int from, int to, Term term) const {
    float x = 0;
#pragma unroll 4
    for (int i = from + lane; i < to; i += size) x += term(i);
    for (int gap = size / 2; gap > 0; gap /= 2) x += __shfl_xor_sync(mask, x, gap);
    return x;
  }

  __device__ float largest(float x) const {
    for (int gap = size / 2; gap > 0; gap /= 2) x = fmaxf(x, __shfl_xor_sync(mask, x, gap));
    return x;
  }
};

__device__ float sigmoid(float x) { return 1 / (1 + expf(-x)); }

__device__ float value(int function, float x) {
  switch (function) {
    case RELU: return relu(x);
    case SIGMOID: return sigmoid(x);
    case GELU: return x * normcdff(x);
    case TANH: return tanhf(x);
    case SOFTPLUS: return relu(x) + log1pf(expf(-fabsf(x)));
    case EXP: return expf(x);
    case LOG: return logf(x);
    case ABS: return fabsf(x);
    default: return 1 / sqrtf(x);
  }
}

__device__ float slope(int function, float x) {
  switch (function) {
    case RELU: return x > 0;
    case SIGMOID: return sigmoid(x) * sigmoid(-x);
    case GELU: return normcdff(x) + 0.39894228f * x * expf(-x * x / 2);
    case TANH: return 4 * sigmoid(2 * x) * sigmoid(-2 * x);
    case SOFTPLUS: return sigmoid(x);
    case EXP: return expf(x);
    case LOG: return 1 / x;
    case ABS: return (x > 0) - (x < 0);
    default: return -0.5f / (x * sqrtf(x));
  }
}

#define KERNEL extern "C" __global__ void __launch_bounds__(BLOCK)

KERNEL fill(float constant, Output out) {
  elements(out, [&](int, int, float) { return constant; });
}

KERNEL scale(Matrix x, float factor, float shift, Output out) {
  elements(out, [&](int r, int c, float base) { return base + (x(r, c) * factor + shift); });
}

KERNEL multiply(Matrix a, Matrix b, Output out) {
  elements(out, [&](int r, int c, float base) { return base + a(r, c) * b(r, c); });
}

KERNEL apply(int function, Matrix x, Output out) {
  elements(out, [&](int r, int c, float) { return value(function, x(r, c)); });
}

KERNEL apply_gradient(int function, Matrix x, Matrix gradient, Output out) {
  elements(out, [&](int r, int c, float base) {
    return base + slope(function, x(r, c)) * gradient(r, c);
  });
}

__device__ float term(Matrix x, const int* index, int r, int c) {
  return x.values ? x(pick(index, r), c) : 0.0f;
}

static_assert(TERMS == 3, "gather takes three terms");

KERNEL gather(Matrix x0, const int* index0, Matrix x1, const int* index1, Matrix x2,
              const int* index2, int rectify, Output out) {
  elements(out, [&](int r, int c, float base) {
    float sum = base + term(x0, index0, r, c) + term(x1, index1, r, c) + term(x2, index2, r, c);
    return rectify ? relu(sum) : sum;
  });
}

// The hash of bio.egg.core.DropoutMask.
KERNEL dropout(Matrix x, unsigned seed, unsigned threshold, float gain, Output out) {
  elements(out, [&](int r, int c, float base) {
    unsigned hash = (unsigned) (r * out.columns + c) * 0x9E3779B9u + seed;
    hash = (hash ^ (hash >> 16)) * 0x85EBCA6Bu;
    hash = (hash ^ (hash >> 13)) * 0xC2B2AE35u;
    return base + x(r, c) * (hash >> 8 < threshold ? 0 : gain);
  });
}

// Every sum over rows. Output row r is slice r % slices of segment r / slices. With no starts,
// each segment has `length` items; with no weights, each weight is 1.
KERNEL segment_sum(Matrix x, const int* rowOfX, Matrix weights, int headWidth, const int* starts,
                   const int* members, int length, int slices, Output out) {
  elements(out, [&](int r, int c, float base) {
    int segment = r / slices;
    int from = starts ? starts[segment] : segment * length;
    int end = starts ? starts[segment + 1] : from + length;
    int each = (end - from + slices - 1) / slices;
    from += (r - segment * slices) * each;
    end = min(end, from + each);
    int head = c / headWidth;
    float sum = 0;
#pragma unroll 4
    for (int m = from; m < end; m++) {
      int item = pick(members, m);
      sum += (weights.values ? weights(item, head) : 1.0f) * x(pick(rowOfX, item), c);
    }
    return base + sum;
  });
}

// Also sums each row, when there is no b.
KERNEL edge_dot(Matrix a, const int* rowOfA, Matrix b, const int* rowOfB, int headWidth,
                Output out, int teamSize) {
  Team team(teamSize);
  if (team.number >= out.rows * out.columns) return;
  int edge = (int) team.number / out.columns;
  int head = (int) team.number - edge * out.columns;
  int i = pick(rowOfA, edge);
  int j = pick(rowOfB, edge);
  float dot = team.sum(head * headWidth, (head + 1) * headWidth,
                       [&](int c) { return b.values ? a(i, c) * b(j, c) : a(i, c); });
  if (team.lane == 0) out.matrix(edge, head) = out.before(edge, head) + dot;
}

KERNEL segment_softmax(Matrix x, const int* starts, const int* members, int segments, Output out,
                       int teamSize) {
  Team team(teamSize);
  if (team.number >= (long long) segments * out.columns) return;
  int segment = team.number / out.columns;
  int c = team.number % out.columns;
  int from = starts[segment];
  int end = starts[segment + 1];
  float peak = -3.4e38f;
  for (int m = from + team.lane; m < end; m += team.size) peak = fmaxf(peak, x(pick(members, m), c));
  peak = team.largest(peak);
  float total = team.sum(from, end, [&](int m) { return expf(x(pick(members, m), c) - peak); });
  for (int m = from + team.lane; m < end; m += team.size) {
    int row = pick(members, m);
    out.matrix(row, c) = expf(x(row, c) - peak) / total;
  }
}

// One row less its mean, over its deviation.
struct Normalised {
  const float* values;
  float mean;
  float inverse;

  __device__ Normalised(const Team& team, Matrix x, int width, float epsilon) {
    values = &x(team.number, 0);
    mean = team.sum(0, width, [&](int c) { return values[c]; }) / width;
    float squares = team.sum(0, width, [&](int c) { return (values[c] - mean) * (values[c] - mean); });
    inverse = 1 / sqrtf(squares / width + epsilon);
  }

  __device__ float operator[](int column) const { return (values[column] - mean) * inverse; }
};

KERNEL layer_norm(Matrix x, Matrix gain, Matrix bias, float epsilon, Output out, int teamSize) {
  Team team(teamSize);
  if (team.number >= out.rows) return;
  Normalised z(team, x, out.columns, epsilon);
  for (int c = team.lane; c < out.columns; c += team.size) {
    out.matrix(team.number, c) = z[c] * gain(0, c) + bias(0, c);
  }
}

KERNEL layer_norm_gradient(Matrix x, Matrix gain, float epsilon, Matrix gradient, Matrix gainTerms,
                           Output out, int teamSize) {
  Team team(teamSize);
  if (team.number >= out.rows) return;
  int r = team.number;
  int width = out.columns;
  Normalised z(team, x, width, epsilon);
  // Rounded on its own: fused into the difference below, it would not cancel in a row of one.
  auto g = [&](int c) { return __fmul_rn(gradient(r, c), gain(0, c)); };
  float mean = team.sum(0, width, g) / width;
  float along = team.sum(0, width, [&](int c) { return g(c) * z[c]; }) / width;
  for (int c = team.lane; c < width; c += team.size) {
    gainTerms(r, c) = gradient(r, c) * z[c];
    out.matrix(r, c) = out.before(r, c) + (g(c) - mean - z[c] * along) * z.inverse;
  }
}

// What follows serves SplitProduct.java. The largest size is an integer maximum, which comes out
// the same in any order.
KERNEL largest_size(Matrix x, int rows, int columns, unsigned* largest) {
  float size = 0;
  for (int r = blockIdx.x; r < rows; r += gridDim.x) {
#pragma unroll 4
    for (int c = threadIdx.x; c < columns; c += BLOCK) size = fmaxf(size, fabsf(x(r, c)));
  }
  size = Team(32).largest(size);
  // Floats that are not negative are ordered as their bits are.
  if (threadIdx.x % 32 == 0 && __float_as_uint(size) > *largest) atomicMax(largest, __float_as_uint(size));
}

// The power of two that brings the largest size just under half precision's limit.
__device__ float stretch(const unsigned* largest) {
  // Above bit 23 lies the exponent plus 127. The two exponents are to add up to 14, and
  // 14 + 2 * 127 = 268; 254 is the largest that is finite.
  return __int_as_float(min(254, 268 - (int) (*largest >> 23)) << 23);
}

// Rounds to half precision, and leaves in x what the rounding lost.
__device__ unsigned takeHalf(float& x) {
  unsigned short half;
  float kept;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(half) : "f"(x));
  asm("cvt.f32.f16 %0, %1;" : "=f"(kept) : "h"(half));
  x -= kept;
  return half;
}

// Writes x, padded with zeros, as three planes of halves, two to a word: the low parts in plane
// `lowPlane` and the high parts in the others. The output is the first plane.
KERNEL split(Matrix x, int rows, int columns, const unsigned* largest, int lowPlane, int planeStep,
             Output out) {
  float factor = stretch(largest);
  unsigned size = (unsigned) out.rows * out.columns;
#pragma unroll
  for (int k = 0; k < EACH; k++) {
    unsigned i = blockIdx.x * (BLOCK * EACH) + k * BLOCK + threadIdx.x;
    if (i >= size) return;
    int r = i / out.columns;
    int word = i - r * out.columns;
    float even = r < rows && 2 * word < columns ? __ldg(&x(r, 2 * word)) * factor : 0;
    float odd = r < rows && 2 * word + 1 < columns ? __ldg(&x(r, 2 * word + 1)) * factor : 0;
    unsigned high = takeHalf(even) | takeHalf(odd) << 16;
    unsigned low = takeHalf(even) | takeHalf(odd) << 16;
    unsigned* place = (unsigned*) &out.matrix(r, word);
    for (int plane = 0; plane < 3; plane++) place[plane * planeStep] = plane == lowPlane ? low : high;
  }
}

KERNEL unstretch(Matrix x, const unsigned* largest, Output out) {
  float first = 1 / stretch(largest);
  float second = 1 / stretch(largest + 1);
  elements(out, [&](int r, int c, float base) { return base + x(r, c) * first * second; });
}

KERNEL adam_w(float gradientScale, float beta1, float beta2, float shrink, float rate,
              float epsilon, Matrix gradient, Matrix mean, Matrix square, Output weights) {
  elements(weights, [&](int r, int c, float weight) {
    float g = gradient(r, c) * gradientScale;
    float m = mean(r, c) = beta1 * mean(r, c) + (1 - beta1) * g;
    float v = square(r, c) = beta2 * square(r, c) + (1 - beta2) * g * g;
    return shrink * weight - rate * m / (sqrtf(v) + epsilon);
  });
}
