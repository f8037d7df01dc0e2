// lists THREADS ROUNDS: in each round, every thread fills a std::list and empties it.
#include <cstdlib>
#include <list>
#include <thread>
#include <vector>

static void fill_and_empty(long rounds)
{
    std::list<long> numbers;
    for (; rounds > 0; rounds--) {
        for (long i = 0; i < 1000; i++)
            numbers.push_back(i);
        while (!numbers.empty())
            numbers.pop_front();
    }
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    std::vector<std::thread> threads(std::atol(argv[1]));
    for (auto &thread : threads)
        thread = std::thread(fill_and_empty, std::atol(argv[2]));
    for (auto &thread : threads)
        thread.join();
}
