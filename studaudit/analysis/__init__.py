"""What takes many hands: statistics, the checks across hands, and inferring a house's rules."""
