# Builds a hash of hashes with so many records, walks it and drops it, three times.
use strict;
use warnings;

my $records = shift;
my $total = 0;
for my $round (1 .. 3) {
    my %groups;
    for my $n (1 .. $records) {
        $groups{"group " . $n % 1009}{"key $n"} = {name => "record $n", parts => [$round, $n]};
    }
    for my $group (values %groups) {
        $total += length $group->{$_}{name} for sort keys %$group;
    }
}
print "$total\n";
