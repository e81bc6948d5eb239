<?xml version="1.0"?>
<!DOCTYPE kpartgui>
<effect LC_NUMERIC="C" tag="frei0r.texq_cornerpin" id="frei0r.texq_cornerpin">
    <name>Corner pin (texq)</name>
    <description>Pins the frame's corners, clockwise from the top left, in perspective. The frame spans 2000 to 4000.</description>
    <author>texq</author>
    <parameter type="animated" name="0" default="0.333333333333334" min="0" max="6000" factor="6000" decimals="0">
        <name>Corner 1 X</name>
    </parameter>
    <parameter type="animated" name="1" default="0.333333333333334" min="0" max="6000" factor="6000" decimals="0">
        <name>Corner 1 Y</name>
    </parameter>
    <parameter type="animated" name="2" default="0.666666666666667" min="0" max="6000" factor="6000" decimals="0">
        <name>Corner 2 X</name>
    </parameter>
    <parameter type="animated" name="3" default="0.333333333333334" min="0" max="6000" factor="6000" decimals="0">
        <name>Corner 2 Y</name>
    </parameter>
    <parameter type="animated" name="4" default="0.666666666666667" min="0" max="6000" factor="6000" decimals="0">
        <name>Corner 3 X</name>
    </parameter>
    <parameter type="animated" name="5" default="0.666666666666667" min="0" max="6000" factor="6000" decimals="0">
        <name>Corner 3 Y</name>
    </parameter>
    <parameter type="animated" name="6" default="0.333333333333334" min="0" max="6000" factor="6000" decimals="0">
        <name>Corner 4 X</name>
    </parameter>
    <parameter type="animated" name="7" default="0.666666666666667" min="0" max="6000" factor="6000" decimals="0">
        <name>Corner 4 Y</name>
    </parameter>
    <parameter type="list" name="8" default="border" paramlist="border;wrap;mirror;mirror-once;mirror-101;clamp">
        <name>Address</name>
        <comment>What lies outside the frame</comment>
        <paramlistdisplay>Border,Wrap,Mirror,Mirror once,Mirror 101,Clamp</paramlistdisplay>
    </parameter>
    <parameter type="list" name="9" default="anisotropic" paramlist="anisotropic;sharp;trilinear;bicubic;bilinear;nearest">
        <name>Filter</name>
        <paramlistdisplay>Anisotropic,Sharp,Trilinear,Bicubic,Bilinear,Nearest</paramlistdisplay>
    </parameter>
</effect>
