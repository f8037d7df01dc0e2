/* Reaches NVTX through libnvToolsExt, as Fortran programs and older PyTorch do. */
void nvtxMarkA(const char *message);

int main(void)
{
    nvtxMarkA("through the library");
    return 0;
}
