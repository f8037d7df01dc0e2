// Builds and drops so many trees whose nodes hold strings and maps.
#include <cstdio>
#include <cstdlib>
#include <map>
#include <memory>
#include <string>
#include <vector>

struct Node {
    std::string path;
    std::map<std::string, std::string> attributes;
    std::vector<std::unique_ptr<Node>> children;
};

static std::unique_ptr<Node> grow(const std::string &path, int levels)
{
    auto node = std::make_unique<Node>();
    node->path = path;
    for (int i = 0; i < 3; i++)
        node->attributes["attribute number " + std::to_string(i)] = path;
    for (int i = 0; levels > 0 && i < 4; i++)
        node->children.push_back(grow(path + "/" + std::to_string(i), levels - 1));
    return node;
}

static std::size_t text_bytes(const Node &node)
{
    std::size_t bytes = node.path.size() * (1 + node.attributes.size());
    for (const auto &child : node.children)
        bytes += text_bytes(*child);
    return bytes;
}

int main(int argc, char **argv)
{
    std::size_t bytes = 0;
    for (long trees = argc > 1 ? std::atol(argv[1]) : 1; trees > 0; trees--)
        bytes += text_bytes(*grow("the root of the tree", 7));
    std::printf("%zu\n", bytes);
}
