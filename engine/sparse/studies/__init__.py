"""What an encoding costs on a tensor: its arrays, size, hazards and speed."""
