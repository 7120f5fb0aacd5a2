#include "ticket.cuh"
void second(thrust::device_ptr<long> p) { thrust::generate_n(p, 4, Ticket<long>{}); }
