// Removed in CCCL 3. removed_apis.h declares what it held.
