#include "ticket.cuh"
void first(thrust::device_ptr<int> p) { thrust::generate_n(p, 4, Ticket<int>{}); }
