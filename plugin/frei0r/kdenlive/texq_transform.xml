<?xml version="1.0"?>
<!DOCTYPE kpartgui>
<effect LC_NUMERIC="C" tag="frei0r.texq_transform" id="frei0r.texq_transform">
    <name>Transform (texq)</name>
    <description>Moves, turns, scales and tiles the frame.</description>
    <author>texq</author>
    <parameter type="animated" name="0" default="0.5" min="0" max="200" factor="200" decimals="1" suffix="%">
        <name>Move X</name>
        <comment>100 does not move it</comment>
    </parameter>
    <parameter type="animated" name="1" default="0.5" min="0" max="200" factor="200" decimals="1" suffix="%">
        <name>Move Y</name>
        <comment>100 does not move it</comment>
    </parameter>
    <parameter type="animated" name="2" default="0.5" min="0" max="360" factor="360" decimals="1" suffix="°">
        <name>Rotation</name>
        <comment>180 is upright, and more turns it anticlockwise</comment>
    </parameter>
    <parameter type="animated" name="3" default="0.5" min="0" max="100" factor="100" decimals="1">
        <name>Scale</name>
        <comment>20 gives a quarter of the size, 50 keeps it, and 80 gives four times</comment>
    </parameter>
    <parameter type="list" name="4" default="border" paramlist="border;wrap;mirror;mirror-once;mirror-101;clamp">
        <name>Address</name>
        <comment>What lies outside the frame</comment>
        <paramlistdisplay>Border,Wrap,Mirror,Mirror once,Mirror 101,Clamp</paramlistdisplay>
    </parameter>
    <parameter type="list" name="5" default="anisotropic" paramlist="anisotropic;sharp;trilinear;bicubic;bilinear;nearest">
        <name>Filter</name>
        <paramlistdisplay>Anisotropic,Sharp,Trilinear,Bicubic,Bilinear,Nearest</paramlistdisplay>
    </parameter>
</effect>
