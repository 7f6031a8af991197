// Go's runtime takes its random numbers from this library, which Wine 8 lacks.
// It is for the tests' Wine prefix, and is never shipped.
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
	return RtlGenRandom(data, (ULONG)size);
}
