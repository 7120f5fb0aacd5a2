// Code that shows that it is written for HMM or ATS may use host memory.
// RUN: cutidy %s -- -DASKS_ATTRIBUTE | count 0
// RUN: cutidy %s -- -DASKS_PROPERTY | count 0
// RUN: cutidy %s -- -DPREFETCHES | count 0
// RUN: exits 1 cutidy %s -- -DPREFETCHES -DMANAGED | %only_checked %s
// RUN: exits 1 cutidy %s -- | %only_checked %s
// RUN: cutidy %s --config="{CheckOptions: {cutidy-host-pointer.DeviceReadsHostMemory: 1}}" -- | count 0
// RUN: not cutidy %s --config="{CheckOptions: {cutidy-host-pointer.DeviceReadsHostMemory: maybe}}" -- 2>&1 \
// RUN:   | FileCheck %s --check-prefix=INVALID
// INVALID: 'maybe' for option 'DeviceReadsHostMemory'; expected a bool

__global__ void number(int *cells) { cells[threadIdx.x] = threadIdx.x; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'cells' leads to host memory{{.*}} [cutidy-host-pointer]

void prepare(int *pages, const cudaDeviceProp &device) {
#if defined(ASKS_ATTRIBUTE)
  cudaDeviceGetAttribute(pages, cudaDevAttrPageableMemoryAccess, 0);
#elif defined(ASKS_PROPERTY)
  if (!device.pageableMemoryAccess) exit(1);
#elif defined(PREFETCHES)
#ifdef MANAGED
  cudaMallocManaged(&pages, 128);
#endif
  cudaMemPrefetchAsync(pages, 128, {}, 0);
#endif
}

void run(const cudaDeviceProp &device) {
  int *cells = static_cast<int *>(malloc(128));
  prepare(cells, device);
  number<<<1, 32>>>(cells);
}
