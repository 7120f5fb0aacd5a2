// Device code may give an object that the host built the device's vtable.
// RUN: %expect_clean

struct Shape {
  __host__ __device__ virtual int sides() const { return 0; }
};

template <class T> __global__ void repair(T *object) {
  const T fresh(*object);
  memcpy((void *)object, (const void *)&fresh, sizeof(T));
}
__global__ void count(const Shape *shape, int *out) { *out = shape->sides(); }

void run(int *out) {
  const Shape original;
  Shape *copy;
  cudaMalloc(&copy, sizeof(Shape));
  cudaMemcpy(copy, &original, sizeof(Shape), cudaMemcpyHostToDevice);
  repair<<<1, 1>>>(copy);
  count<<<1, 1>>>(copy, out);
}
