"""What runs the course: its chapters' exercises and pictures, and the engines that serve them."""
